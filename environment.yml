name: ttt-lab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - beautifulsoup4>=4.12
  - cloudpickle>=3
  - ipython>=7.34
  - ipywidgets>=7.7.1
  - jupyterlab>=4.2
  - loky>=3.4
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2.3
  - nbformat>=5.7
  - pillow>=9.1
  - traitlets>=5.7
  - psutil>=5.9
  - pyarrow>=16
  - pyyaml>=6
  - scipy>=1.13
  - tqdm>=4.66
  - pip
  - pip:
      - .

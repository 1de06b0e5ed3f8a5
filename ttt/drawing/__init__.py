"""A `Face` as SVG or as terminal text; and the colours, numbers and pages that all views share."""

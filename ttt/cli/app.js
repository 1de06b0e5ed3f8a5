// A board's labels and plots lie on a notebook's ground, and Voilà's dark one is paler.
for (const part of document.querySelectorAll("body, #rendered_cells")) {
  part.style.background = "var(--jp-layout-color0)";
}

// Voilà's page does not notice that its server, or its kernel, has gone. So ask.
const { baseUrl, kernelId } = JSON.parse(document.getElementById("jupyter-config-data").textContent);
const GONE = '"The server has stopped. Run ttt app again, and reload this page."';

setInterval(async () => {
  const isThere = await fetch(`${baseUrl}api/kernels/${kernelId}`).then(({ ok }) => ok, () => false);
  for (const root of document.querySelectorAll(".ttt")) {
    root.style.setProperty("--ttt-gone", GONE);
    root.classList.toggle("jupyter-widgets-disconnected", !isThere);
  }
}, 2000);

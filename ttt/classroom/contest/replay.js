// A game is [X, O, winner, forfeit, opening plies, plies]; a ply is [name, {cell: mark}].

function replay({ names, places, games }) {
  const find = (selector) => document.querySelector(selector);
  const [players, choice, slider] = ["player", "game", "ply"].map((name) => find(`[name=${name}]`));
  const board = find(".ttt-replay");
  const [across, down] = [0, 1].map((axis) => Math.max(...places.map((place) => place[axis])) + 1);
  board.style.setProperty("--across", across);
  board.style.setProperty("--down", down);
  const cells = places.map(([x, y]) => {
    const cell = board.appendChild(document.createElement("span"));
    cell.className = "ttt-cell";
    cell.style.setProperty("--x", x);
    cell.style.setProperty("--y", y);
    return cell;
  });

  function result([x, o, winner, forfeit]) {
    if (!winner) return "draw";
    return `${names[winner === "X" ? x : o]} wins${forfeit ? " by forfeit" : ""}`;
  }

  function show() {
    const game = games[choice.value];
    const [x, o, , forfeit, opening, plies] = game;
    const made = plies.slice(0, slider.valueAsNumber);
    const marks = Object.assign({}, ...made.map(([, changes]) => changes));
    const [name, changed] = made.at(-1) ?? ["", {}];
    cells.forEach((cell, number) => {
      cell.textContent = cell.dataset.mark = marks[number] ?? "";
      cell.classList.toggle("ttt-last", /[XO]/.test(changed[number] ?? ""));
    });
    find(".ttt-status").textContent = `${names[x]} (first) v ${names[o]}: ${result(game)}`;
    const said = [made.length ? `Move ${made.length} of ${plies.length}: ${name}.` : "The start."];
    if (made.length && made.length <= opening) said.push("It is part of the random opening.");
    if (made.length === plies.length) said.push(forfeit ? `Forfeit. ${forfeit}` : "The game is over.");
    find(".ttt-sentence").textContent = said.join(" ");
  }

  function openGame() {
    slider.value = slider.max = games[choice.value].at(-1).length;
    show();
  }

  function listGames() {
    const options = games.flatMap((game, number) => {
      const [x, o] = game;
      const label = `${number + 1}. ${names[x]} v ${names[o]}: ${result(game)}`;
      return [x, o].includes(Number(players.value)) ? [new Option(label, number)] : [];
    });
    choice.replaceChildren(...options);
    openGame();
  }

  function step(by) {
    slider.value = slider.valueAsNumber + by;
    show();
  }

  const byName = names.map((name, number) => new Option(name, number));
  players.append(...byName.sort((one, other) => one.text.localeCompare(other.text)));
  players.onchange = listGames;
  choice.onchange = openGame;
  slider.oninput = show;
  find("[name=back]").onclick = () => step(-1);
  find("[name=forward]").onclick = () => step(1);
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.target.matches("select, input")) step(by);
  };
  if (games.length) listGames();
}

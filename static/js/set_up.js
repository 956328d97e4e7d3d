// Lists only the kinds of bot that the chosen game offers.
const select = document.querySelector("select[name=profile]");
const options = [...(select?.options ?? [])];

function paint() {
  const game = select.form.elements.game.value;
  const offered = options.filter((option) => option.dataset.games.split(" ").includes(game));
  const chosen = offered.find((option) => option.value === select.value) ?? offered[0];
  select.replaceChildren(...offered); // Safari shows an option even if it is hidden.
  if (chosen) chosen.selected = true;
}

if (select) {
  select.form.addEventListener("change", ({ target }) => target.name === "game" && paint());
  addEventListener("pageshow", paint);
  paint();
}

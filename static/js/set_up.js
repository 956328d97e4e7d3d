// Lists the opponents that the chosen game offers, weakest first, and describes the chosen one.
const select = document.querySelector("select[name=profile]");
const options = [...(select?.options ?? [])];
const listing = (option) => JSON.parse(option.dataset.listings)[select.form.elements.game.value];

function paint() {
  const offered = options.filter(listing).sort((one, other) => listing(one).rank - listing(other).rank);
  const chosen = offered.find((option) => option.value === select.value) ?? offered[0];
  select.replaceChildren(...offered); // Safari shows an option even if it is hidden.
  if (chosen) chosen.selected = true;
  describe();
}

function describe() {
  const [chosen] = select.selectedOptions;
  document.getElementById(`${select.id}_helptext`).textContent = chosen ? listing(chosen).about : "";
}

if (select) {
  select.form.addEventListener("change", ({ target }) => target.name === "game" && paint());
  select.addEventListener("change", describe);
  addEventListener("pageshow", paint);
  paint();
}

// A preset fills in the single rules, and is marked for as long as they agree with it.
for (const picker of document.querySelectorAll("[data-rules-of]")) {
  const { form, elements } = picker;
  const presets = [...picker.querySelectorAll("[data-values]")];
  const valuesOf = (preset) => Object.entries(JSON.parse(preset.dataset.values));
  const isRule = (name) => picker.dataset.houseRules.split(" ").includes(name);

  // A number of rounds that was the person's own idea stays, unless the preset needs another.
  function yields(name, value) {
    const offered = presets.map((preset) => JSON.parse(preset.dataset.values)[name]);
    return isRule(name) || value !== offered[0] || offered.includes(elements[name].value);
  }

  function show() {
    picker.hidden = picker.disabled = form.elements.game.value !== picker.dataset.rulesOf;
  }

  picker.addEventListener("change", ({ target }) => {
    if (presets.includes(target)) {
      for (const [name, value] of valuesOf(target)) if (yields(name, value)) elements[name].value = value;
    }
    for (const preset of presets) {
      preset.checked = valuesOf(preset).every(([name, value]) => !isRule(name) || elements[name].value === value);
    }
  });
  form.addEventListener("change", show);
  addEventListener("pageshow", show);
  show();
}

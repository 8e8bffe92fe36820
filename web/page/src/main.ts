import type { Language } from "oddsmith/internal/page";

import { Sliders } from "./calculator/sliders";
import { startCalculatorView } from "./calculator/view";
import { find } from "./dom";
import { Editor } from "./editor/editor";
import { showHelp } from "./help";
import { showExamples } from "./library/examples";
import { showSaved, startDocumentBar } from "./library/saved";
import { showShare } from "./library/share";
import { describe } from "./messages";
import { keepOffline, watchForUpdates } from "./offline";
import { Output } from "./output";
import { Picker } from "./picker/picker";
import { asker, quickEngine } from "./runner";
import { followLinks } from "./state/address";
import { bindControls } from "./state/controls";
import type { State } from "./state/state";
import { Work } from "./state/work";
import { startTheme } from "./theme";

/** The rest of the page is fetched after the first result, or after this long if that is slow. */
const FIRST_RESULT_MS = 3000;

/** The engine recognises it at the start of each run. */
let language: Language = "dice";

function showParts({ mode, panel, vary }: State): void {
  find("#write").hidden = mode !== "write";
  find("#pick").hidden = mode !== "pick";
  find("#answers").hidden = mode !== "pick";
  find("#vary").hidden = language === "anydice" && !vary;
  find("#parameters").hidden = mode === "pick" || language === "anydice";
  find("#dialect").hidden = language === "anydice";
  find("#unbounded").hidden = language !== "anydice";
  find("#panel").setAttribute("aria-labelledby", `${panel}-tab`);
  for (const part of document.querySelectorAll<HTMLElement>("[data-panel]")) part.hidden = part.dataset.panel !== panel;
}

startTheme();
watchForUpdates();
const work = new Work();
const { store } = work;
await followLinks(work);
const editor = new Editor(store);
const sliders = new Sliders(store);
bindControls(store);
store.watch(showParts);
startDocumentBar(work);
startCalculatorView(work);
find("#open-examples").onclick = () => showExamples(work);
find("#open-help").onclick = showHelp;
find("#open-saved").onclick = () => showSaved(work);
find("#open-share").onclick = () => showShare({ ...store.state, set: sliders.values() }, work.document);

try {
  const ask = asker();
  const [games, functions] = await Promise.all([ask("games"), ask("functions"), document.fonts.ready]);
  const picker = new Picker(work, games, await quickEngine);
  editor.learn([...functions, ...games.flatMap((game) => game.rolls)]);
  const output = new Output(store, { editor, picker, sliders }, (recognised) => {
    language = recognised;
    editor.setLanguage(language);
    showParts(store.state);
  });
  await Promise.race([output.firstResult, new Promise((resolve) => setTimeout(resolve, FIRST_RESULT_MS))]);
} catch (error) {
  find("#results").replaceChildren(describe(error));
}
if (store.state.view !== "embed") await keepOffline();

import { find } from "./dom";
import { read, write } from "./state/storage";

/** Follows the system until the user chooses. */
export function startTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const toggle = find("#theme");
  const apply = (dark: boolean): void => {
    document.documentElement.dataset.theme = dark ? "dark" : "light";
    toggle.ariaPressed = String(dark);
  };
  const follow = (): void => apply(read("theme") ? read("theme") === "dark" : system.matches);
  system.onchange = follow;
  toggle.onclick = () => {
    const dark = toggle.ariaPressed !== "true";
    write("theme", dark === system.matches ? "" : dark ? "dark" : "light");
    apply(dark);
  };
  follow();
}

/** Takes `light`, `dark`, or nothing for the system's. */
export function setTheme(theme: string): void {
  document.documentElement.style.colorScheme = theme;
  dispatchEvent(new Event("themechange"));
}

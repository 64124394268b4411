const STORAGE_KEY = 'pool-progress-viewer-theme';
const system = matchMedia('(prefers-color-scheme: dark)');
let darkClass = '';

export const isDark = (): boolean => document.documentElement.classList.contains(darkClass);

const listeners = new Set<() => void>();

function apply(): void {
  const dark = (sessionStorage.getItem(STORAGE_KEY) ?? (system.matches ? 'dark' : 'light')) === 'dark';
  document.documentElement.classList.toggle(darkClass, dark);
  listeners.forEach((listener) => listener());
}

export function chooseTheme(theme: 'light' | 'dark'): void {
  sessionStorage.setItem(STORAGE_KEY, theme);
  apply();
}

export function onThemeChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Follows the system until `?theme=` or the toggle chooses for this tab. */
export function startTheme(patternFly: number): void {
  darkClass = `pf-v${patternFly}-theme-dark`;
  system.addEventListener('change', apply);
  const asked = new URLSearchParams(location.search).get('theme');
  if (asked === 'light' || asked === 'dark') chooseTheme(asked);
  else apply();
}

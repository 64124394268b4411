import { createContext, useContext, type ReactElement } from 'react';

/** What differs between console releases, beside the packages that the build picks. */
export interface ConsoleVariant {
  /** The newest PatternFly whose CSS the page has. */
  patternFly: 5 | 6;
  /** The function that this console expects an entry script to call. */
  entryCallback: 'loadPluginEntry' | '__load_plugin_entry__';
  /** The versions offered with the shared modules. Before 4.21 each is `*`. */
  sharedVersions?: Record<string, string>;
  render(element: ReactElement, container: HTMLElement): unknown;
}

export const PatternFlyVersion = createContext<ConsoleVariant['patternFly']>(6);

/** "pf-v6": the frame is plain markup, so that one source suits every release's CSS. */
export const useClassPrefix = (): string => `pf-v${useContext(PatternFlyVersion)}`;

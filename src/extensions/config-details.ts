export const ConfigPage = (): null => null;
export const ConfigTab = (): null => null;

export const BuildPage = (): null => null;
export const BuildTab = (): null => null;

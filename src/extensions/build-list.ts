export const BuildListPage = (): null => null;

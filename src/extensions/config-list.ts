export const ConfigListPage = (): null => null;

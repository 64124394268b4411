export const CreateConfigPage = (): null => null;
export const EditConfigPage = (): null => null;

export const useConfigActions = (): [never[], boolean, undefined] => [[], true, undefined];
export const useBuildActions = (): [never[], boolean, undefined] => [[], true, undefined];
export const usePoolActions = (): [never[], boolean, undefined] => [[], true, undefined];

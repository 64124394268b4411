export const OverviewTab = (): null => null;
export const OverviewPage = (): null => null;

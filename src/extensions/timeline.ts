export const TimelinePage = (): null => null;

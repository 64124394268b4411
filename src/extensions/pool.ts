export const PoolTab = (): null => null;
export const PoolPage = (): null => null;

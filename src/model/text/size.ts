export const MB = 2 ** 20;
export const GB = 2 ** 30;

export const sizeText = (bytes: number): string =>
  bytes >= GB ? `${Number((bytes / GB).toFixed(1))} GB` : `${Math.round(bytes / MB)} MB`;

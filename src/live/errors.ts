/** The HTTP status of a request that the SDK rejected. */
export const statusCodeOf = (error: unknown): number | undefined =>
  (error as { code?: number } | undefined)?.code;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

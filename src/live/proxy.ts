/** The address of something that the console's server has, which may live under a base path. */
export function consoleUrl(path: string): string {
  const { SERVER_FLAGS } = window as { SERVER_FLAGS?: { basePath?: string } };
  return `${SERVER_FLAGS?.basePath ?? '/'}${path}`;
}

/** The console's address for a path of the API server. */
export const proxyUrl = (path: string): string => consoleUrl(`api/kubernetes${path}`);

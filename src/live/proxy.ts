/** The console's address for a path of the API server. */
export function proxyUrl(path: string): string {
  const { SERVER_FLAGS } = window as { SERVER_FLAGS?: { basePath?: string } };
  return `${SERVER_FLAGS?.basePath ?? '/'}api/kubernetes${path}`;
}

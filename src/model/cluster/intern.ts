/**
 * The engine's one copy of a name, or null for none. Every node repeats the same few long names, and two property
 * keys compare by address: that about halves the time of a pass over a pool's nodes.
 */
export function intern(name: string | undefined): string | null {
  if (!name) return null;
  const holder: Record<string, true> = Object.create(null);
  holder[name] = true;
  return Object.keys(holder)[0] ?? null;
}

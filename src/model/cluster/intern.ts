/**
 * The engine's one copy of a name, or null for none. Every node repeats the same few long names, and two property
 * keys compare by address: that makes a pass over a pool's nodes several times as fast.
 */
export function intern(name: string | undefined): string | null {
  if (!name) return null;
  const holder: Record<string, true> = Object.create(null);
  holder[name] = true;
  return Object.keys(holder)[0] ?? null;
}

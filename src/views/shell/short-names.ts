/** Cuts the hash of a rendered config or a build to what tells two apart. */
export const shortName = (name: string): string => name.replace(/\b([0-9a-f]{8})[0-9a-f]{24}\b/, '$1…');

/** The repository's last segment and the start of the digest. */
export const shortImage = (image: string): string =>
  image.slice(image.lastIndexOf('/') + 1).replace(/(sha256:[0-9a-f]{12})[0-9a-f]+$/, '$1…');

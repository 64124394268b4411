/** Hands the browser a file to download. */
export function saveFile(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  // The download may not have started reading yet.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** What scripts/build puts in the HTML: inline in the offline file, as addresses in the site. */

/** Gzipped bytes, `size` of them. */
export type Payload = { size: number } & ({ url: string } | { base64: string });

export type Payloads = Record<"wasm" | "runtime" | "package" | "seldom", Payload>;

export function embedded(name: string): HTMLElement {
  const element = document.getElementById(`gms-${name}`);
  if (!element) throw new Error("the page is incomplete, so download it again");
  return element;
}

function payload(name: keyof Payloads): Payload {
  const { dataset, textContent } = embedded(name);
  const size = Number(dataset.size);
  return dataset.url
    ? { size, url: new URL(dataset.url, document.baseURI).href }
    : { size, base64: textContent };
}

export function payloads(): Payloads {
  return {
    wasm: payload("wasm"),
    runtime: payload("runtime"),
    package: payload("package"),
    seldom: payload("seldom"),
  };
}

/** Where to download the offline file, unless this is it. */
export const offlineFileUrl = location.protocol === "file:" ? null : "gms.html";

/** The licences of everything that is bundled, as plain text. */
export async function licences(): Promise<string> {
  return JSON.parse(embedded("licences").textContent);
}

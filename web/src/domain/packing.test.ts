import { expect, test } from "vitest";
import { keepCopy, MAX_INSTANT_SIZE } from "./copies.ts";
import { fromDraft, partsOf, toDraft } from "./draft.ts";
import { fromFormat1 } from "./format1.ts";
import { historyOf } from "./history.ts";
import { fromFragment, toFragment } from "./link.ts";
import { numberedMarks } from "./marks.ts";
import { blobOf, FORMAT_VERSION, NewerFormatError, pack, unpacker } from "./packing.ts";
import { PLAIN_VIEW, toView } from "./view.ts";
import { toScope, toWork, type Work, workOn } from "./work.ts";

const FIRST = toWork({
  source: { text: "Grüße, 世界", files: [new File([">a\nACGT\n"], "a.fa")] },
  reading: { readAs: "text", unit: "word", keepCase: true },
  choices: { scanSize: 4, match: "any" },
  presets: ["match", "scanSize"],
  part: [{ record: 0, start: 1, end: 4 }],
  track: new File(["a\t0\t2\n"], "peaks.bed"),
  knots: Float32Array.of(0.5, -1, 3),
  marks: { names: { 0: "mine" }, hidden: ["1"] },
  view: {
    camera: { position: [0, 1, 9], target: [0, 0, 0], up: [0, 1, 0], fov: 30 },
    colouring: "track",
    selection: [{ start: 1, end: 3 }],
  },
});
const WORK: Work = {
  ...FIRST,
  source: { ...FIRST.source, text: "Grüße, 世界".repeat(200) },
  presets: ["scanSize", "match"],
  shelved: { "decay match=phase method=ae": 0.1 },
  marks: { names: { "a #1": "mine" }, hidden: ["b #1"] },
  whole: toScope({ choices: { circular: true } }),
  view: { ...FIRST.view, slide: [0.25, 0.5] },
};

// What each format version wrote for FIRST and for WORK. People keep links and saved work: add, never edit.
const LINKS: Record<number, string> = {
  1: "#work=eJxdkD1Ow0AQhd0mp0CvHkV2EhBsAYlS5ADQRS4m9iRZxVlbu-sEiCxxAFpouQYFEkWugsQ10DpRCrr5eXrvm9ljK9bp0kAlBCuca7OE2rfl2EHBy6MHoTbaQ2FX2hyEtUg1YSdQ3tZCKHguBZSpi6IhZKtSZ-KCjcvY3OtngRoSNuyzFRTYPKEhVGw91CxkZcFWxQTn22FCEJNDDZuUsNWyC14Zb8RyqKrSad9Cz2JK6CYleLZL8e0gpjgl1NVpG5pFuYUaxIGtLMratkfCW87WIKx0nkswS1KC4c0RPYbCRhsJqE4KyU6J-_-QgyZtqP3T8dLkkrA2pXentk-nJLVv3aFQCa9dby7hl65VXTWEhS5C9Ows496Cz4rrJm26U3v4OnwIXfx8vv--vUZRdBdFL99RNBpxJ-70u7fcHU-mD90_ifWWPg",
  2: "#work=eJztU0tu2zAQ1TY-hTHtkjZE6mcRSJsgix6g7crwgpbGEaEvSMluYgjoAbptt71GFwW6yFUK9BrFyAnsBE3WXWhFvhnO4_DN4x62aKyuK5CCwa42Ocj9o5hOQQIwsHVnEqRsi59aWl83yrQggXtuGC6C2PNm3BOCezyM_Jnnui4wyHVFBENNz2CjC7Qgl8dqsfDDQCx45M-EF_EgDP3gpJAKgEGlSgQJar5R0K96BgZVqqtr6oO2l_bhEgZdpYl4V5uUeBCbK2URZGs6ZFCoNRYgq64oegaHJpZEktB56TKw7RDkDJBa8PsVgySrdUKd78EmqnqvbxGkz6BUbZJRY9UNPc9mWGwxpWMpJupmOuTPm0xZnJbYZnV6rhCkO-c9g7yqW3uqpOBBJKJ44QczLwziyPd5LGZcHOWounKNxtJdW407Kk5UiUbRrqmtboe5LV3GWbxi0Cpzje0QcJm7YtA191kCm3oL0nN7Bkld1J0ZBIXWqCSniWOByT3f_qkqHqliC50i8c1FwNx5QIMplcmHR9HIho2avuIgodQVUt-ZTlMkTlhTgmoON54IseBezGMRhrMoCETsL_zgOUs0qHI7X2NK3LusLgaPHnhoyI9ml2iTdIUyBzM8GthxHoeqp_Lecx11OgRORToqMrhrEKN5ONgYtEj0y6ODHvxDBlPGaGqEWLT9WJGrQW5UYanPHG-G0hf_2nNf6QVb_Utoeoa-Hb4pEbMF44KFq37yztz9vPuObPr7x7c_X7-McIQjHOEIRzjCEY5whCP8D-EbNbm8evdh4jjOW8f5_MtxLi7UmXsmJn8BTjDsTQ",
};
const SAVED = {
  header:
    '{"version":1,"reading":{"readAs":"text","unit":"word","keepCase":true,"label":null},"choices":{"scanSize":4,"match":"any"},"part":[{"record":0,"start":1,"end":4}],"view":{"camera":{"position":[0,1,9],"target":[0,0,0],"up":[0,1,0],"fov":30},"colouring":"track","hidden":[1],"names":{"0":"mine"},"selection":[{"start":1,"end":3}]},"textSize":15,"knotsSize":12,"track":{"name":"peaks.bed","size":6},"files":[{"name":"a.fa","size":8}]}',
  body: "R3LDvMOfZSwg5LiW55WMAAAAPwAAgL8AAEBAYQkwCTIKPmEKQUNHVAo=",
};

async function contents({ id, source, track, ...rest }: Work) {
  const files = [...source.files, ...(track ? [track] : [])];
  const read = await Promise.all(files.map(async (file) => [file.name, await file.text()]));
  return { ...rest, text: source.text, read };
}

async function database(...works: Work[]) {
  const parts = [...partsOf(historyOf(works[0], works))];
  const read = parts.map(
    async ([key, part]) => [key, new Uint8Array(await blobOf(part).arrayBuffer())] as const,
  );
  return new Map(await Promise.all(read));
}

test("a link gives back all of the work", async () => {
  const fragment = (await toFragment(WORK)) ?? "";
  expect(fragment).toMatch(/^#work=[\w-]+$/);
  expect(await contents(await fromFragment(fragment))).toEqual(await contents(WORK));
});

test("a draft gives back the history, whose works share their files again", async () => {
  const stored = await database(FIRST, WORK);
  const draft = toDraft({ ...historyOf(WORK, [FIRST]), future: [FIRST] }, new Set(stored.keys()));
  expect(draft.held).toEqual({});
  const { past = [], present = FIRST, future = [] } = fromDraft(draft, stored) ?? {};
  expect(await Promise.all([...past, present, ...future].map(contents))).toEqual(
    await Promise.all([FIRST, WORK, FIRST].map(contents)),
  );
  expect(present.source.files[0]).toBe(past[0].source.files[0]);
  expect(pack(present).json).toBe(pack(WORK).json);
});

test("a work that has lost a part gives way to the one before it", () => {
  const typed = workOn({ text: "ACGT".repeat(1000) });
  const draft = toDraft(historyOf(WORK, [typed]), new Set());
  expect(fromDraft(draft, new Map())).toEqual(historyOf(typed));
});

test("a draft holds a copied file of any bytes, up to a size", async () => {
  const bytes = Uint8Array.from({ length: MAX_INSTANT_SIZE }, (_, index) => index % 256);
  const [small, large] = [new File([bytes], "a.gz"), new File([bytes, "A"], "b.gz")];
  await Promise.all([small, large].map(keepCopy));
  const drafted = (file: File) =>
    fromDraft(toDraft(historyOf(workOn({ files: [file] })), new Set()), new Map());
  const restored = await drafted(small)?.present.source.files[0].arrayBuffer();
  expect(Buffer.from(restored ?? new ArrayBuffer(0)).equals(bytes)).toBe(true);
  expect(drafted(large)).toBeNull();
});

test("links and saved work of format 1 still open", async () => {
  const saved = fromFormat1(SAVED.header, Uint8Array.from(Buffer.from(SAVED.body, "base64")));
  expect(await contents(saved)).toEqual(await contents(FIRST));
  expect(await contents(await fromFragment(LINKS[1]))).toEqual(await contents(FIRST));
});

test("a link of the present format still opens", async () => {
  expect(await contents(await fromFragment(LINKS[FORMAT_VERSION]))).toEqual(await contents(WORK));
});

test("newer work is refused as such", () => {
  const newer = JSON.stringify({ ...JSON.parse(pack(WORK).json), version: FORMAT_VERSION + 1 });
  expect(() => unpacker(new Map())(newer)).toThrow(NewerFormatError);
});

test("a link cut short anywhere is refused", async () => {
  for (let length = 6; length < LINKS[1].length; length += 7) {
    await expect(fromFragment(LINKS[1].slice(0, length))).rejects.toThrow();
  }
});

test("work that is too long gets no link", async () => {
  const noise = new File([crypto.getRandomValues(new Uint8Array(40_000))], "noise");
  expect(await toFragment(workOn({ text: "", files: [noise] }))).toBeNull();
});

test.each([
  null,
  "view",
  { camera: { position: [0, 0], target: [0, 0, 0], up: [0, 1, 0], fov: 30 }, colouring: 3 },
  { hidden: [-1, "a", 0.5], names: { 0: {} }, selection: [{ start: 5, end: 2 }, null] },
])("an unsound view gives way to the plain one: %j", (view) => {
  expect(toView(view)).toEqual(PLAIN_VIEW);
  expect(numberedMarks(view)).toEqual({ names: {}, hidden: [] });
});

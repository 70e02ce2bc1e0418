import { expect, test } from "./fixtures.ts";
import { button, copyWith, exportAs, legend, openFile, untilState, visit } from "./user.ts";

const ROWS = Array.from({ length: 60 }, (_, row) => {
  const values = [Math.sin(row) + 9 * (row % 3), Math.cos(7 * row), Math.sin(3 * row)];
  return [40_000 + 173 * row, row % 3, ...values.map((value) => value.toFixed(3))].join(",");
});

test.beforeEach(({ page }) => visit(page));

test("a doubtful column is asked about, and the roles are kept, shared and undone", async ({
  page,
}) => {
  const role = (title: string) => page.getByLabel(title, { exact: true });
  const chosen = (title: string) => role(title).locator("option:checked");
  await openFile(page, "mice.csv", ["tag,cage,a,b,c", ...ROWS].join("\n"));
  await expect(page.getByRole("alert")).toContainText("may hold ids");
  await expect(chosen("tag")).toHaveText("Choose…");
  await role("tag").selectOption("Name");
  await untilState(page, "done");
  await role("cage").selectOption("Label");
  await expect(legend(page)).toContainText("cage");
  await untilState(page, "done");
  expect((await exportAs(page, "TSV")).data.toString()).toContain("row\tcage\ttag\tx\ty\n");

  const link = await copyWith(page, "Share");
  await page.reload();
  await untilState(page, "done");
  await expect(chosen("cage")).toHaveText("Label");
  await button(page, "Undo").click();
  await expect(chosen("cage")).toHaveText("Value");
  await page.goto(link);
  await expect(page.getByText("60 rows of 3 numbers; names in 'tag'")).toBeVisible();
});

test("a first row that may be a header is asked about", async ({ page }) => {
  const counts = Array.from({ length: 40 }, (_, row) =>
    [3, 5, 7, 11].map((step) => (row * step) % 13).join(","),
  );
  await openFile(page, "course.csv", ["0,2,4,8", ...counts].join("\n"));
  await expect(page.getByRole("alert")).toContainText("may be a header");
  await page.getByLabel("Header").selectOption("Row 1");
  await expect(page.getByText("40 rows of 4 numbers")).toBeVisible();
  await untilState(page, "done");
});

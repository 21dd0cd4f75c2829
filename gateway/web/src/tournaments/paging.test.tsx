import { render } from "preact";
import { act } from "preact/test-utils";
import { afterEach, expect, test, vi } from "vitest";
import { usePages } from "./paging";

const load = vi.fn(async ({ after }: { after: number }) => ({ after, has_more: after < 20 }));

function List({ search = "", revision = 0 }) {
  const { data, pager } = usePages(load, [search], { size: 20, revision });
  return (
    <>
      <output>{data?.after}</output>
      {pager}
    </>
  );
}

const next = () => document.querySelector("nav > button:last-child") as HTMLButtonElement;
const shows = (after: number) =>
  vi.waitFor(() => expect(document.querySelector("output")?.textContent).toBe(String(after)), {
    interval: 5,
  });

async function openSecondPage() {
  await act(() => render(<List />, document.body));
  await shows(0);
  await act(() => next().click());
  await shows(20);
}

afterEach(() => render(null, document.body));

test("there is no next page after the last", async () => {
  await openSecondPage();

  expect(next().disabled).toBe(true);
});

test("another search starts again at the first page", async () => {
  await openSecondPage();

  await act(() => render(<List search="Anna" />, document.body));

  await shows(0);
});

test("a new revision reloads the page that is shown", async () => {
  await openSecondPage();
  load.mockClear();

  await act(() => render(<List revision={1} />, document.body));

  expect(load.mock.calls).toEqual([[{ after: 20, limit: 20 }]]);
});

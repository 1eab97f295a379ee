const MAX_PAGES = 8;

/** The pages that some places lie on, each of which turns the document there. */
export function PageLinks({
  places,
  onPage,
}: {
  places: { page: number }[];
  onPage(page: number): void;
}) {
  const pages = [...new Set(places.map(({ page }) => page))];
  return (
    <>
      {pages.length > 1 && "pages "}
      {pages.slice(0, MAX_PAGES).map((page) => (
        <button
          key={page}
          type="button"
          aria-label={`page ${page}`}
          className="link min-h-6 min-w-6 underline"
          onClick={() => onPage(page)}
        >
          {pages.length > 1 ? page : `page ${page}`}
        </button>
      ))}
      {pages.length > MAX_PAGES && ` and ${pages.length - MAX_PAGES} more`}
    </>
  );
}

import { effect } from "@preact/signals";
import type { ComponentType } from "preact";
import { lazy, Route, Router } from "preact-iso";
import { loadTitles } from "../titles";
import { LoadFailure } from "./ErrorPage";
import { NotFound } from "./NotFound";

// A change of language fetches the titles' own words. If that fails, they stay in English.
effect(() => {
  loadTitles().catch(() => {});
});

/** Loads a page lazily. That may fail if the network is down or a new release has replaced the page's chunk. */
function page(load: () => Promise<{ default: unknown }>) {
  return lazy(() =>
    Promise.all([load(), loadTitles()]).then(
      ([module]) => module.default as ComponentType,
      () => LoadFailure,
    ),
  );
}

// The gateway serves the client at these paths. roundhouse_gateway/http/web_client.py must list them.
const PAGES = {
  "/": page(() => import("../home/HomePage")),
  "/games": page(() => import("../lobby/LobbyPage")),
  "/games/new": page(() => import("../lobby/NewGamePage")),
  "/games/import": page(() => import("../review/ImportPage")),
  "/games/:id": page(() => import("../game/GamePage")),
  "/account": page(() => import("../account/AccountPage")),
  "/tournaments": page(() => import("../tournaments/TournamentsPage")),
  "/tournaments/new": page(() => import("../tournaments/NewTournamentPage")),
  "/tournaments/:id": page(() => import("../tournaments/TournamentPage")),
  "/tournaments/:id/edit": page(() => import("../tournaments/AmendPage")),
  "/tournaments/:id/print": page(() => import("../tournaments/print/PrintPage")),
  "/ratings": page(() => import("../ratings/LeaderboardPage")),
  "/players/:id": page(() => import("../ratings/PlayerPage")),
  "/routes": page(() => import("../finder/FinderPage")),
  "/learn/walkthrough": page(() => import("../walkthrough/WalkthroughPage")),
  "/learn/:topic?": page(() => import("../learn/LearnPage")),
};

export function Pages() {
  return (
    <Router>
      {[
        ...Object.entries(PAGES).map(([path, component]) => (
          <Route key={path} path={path} component={component} />
        )),
        <Route key="" default component={NotFound} />,
      ]}
    </Router>
  );
}

import type { ComponentType } from "preact";
import { lazy, Route, Router } from "preact-iso";
import { NotFound } from "./NotFound";

// The gateway answers these paths with the client: roundhouse_gateway/web has their first segments.
const PAGES = {
  "/": lazy(() => import("../home/HomePage")),
  "/games": lazy(() => import("../lobby/LobbyPage")),
  "/games/new": lazy(() => import("../lobby/NewGamePage")),
  "/games/import": lazy(() => import("../review/ImportPage")),
  "/games/:id": lazy(() => import("../game/GamePage")),
  "/account": lazy(() => import("../account/AccountPage")),
  "/tournaments": lazy(() => import("../tournaments/TournamentsPage")),
  "/tournaments/new": lazy(() => import("../tournaments/NewTournamentPage")),
  "/tournaments/:id": lazy(() => import("../tournaments/TournamentPage")),
  "/ratings": lazy(() => import("../ratings/LeaderboardPage")),
  "/players/:id": lazy(() => import("../ratings/PlayerPage")),
  "/routes": lazy(() => import("../finder/FinderPage")),
  "/learn/walkthrough": lazy(() => import("../walkthrough/WalkthroughPage")),
  "/learn/:topic?": lazy(() => import("../learn/LearnPage")),
};

export function Pages() {
  return (
    <Router>
      {[
        ...Object.entries(PAGES).map(([path, page]) => (
          <Route key={path} path={path} component={page as ComponentType} />
        )),
        <Route key="" default component={NotFound} />,
      ]}
    </Router>
  );
}

import "./ui/theme.css";
import "./ui/ui.css";
import "./shell/shell.css";
import { render } from "preact";
import { ErrorBoundary, LocationProvider } from "preact-iso";
import { PageErrorBoundary } from "./shell/ErrorPage";
import { Header } from "./shell/Header";
import { Pages } from "./shell/Pages";

render(
  // Links outside this scope, such as /docs, bypass the client's router.
  <LocationProvider scope={/^\/(?!docs|v1\/|openapi)/}>
    <Header />
    <main id="main">
      <PageErrorBoundary>
        <ErrorBoundary>
          <Pages />
        </ErrorBoundary>
      </PageErrorBoundary>
    </main>
  </LocationProvider>,
  document.getElementById("app") as HTMLElement,
);

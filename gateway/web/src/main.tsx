import "./ui/theme.css";
import "./ui/ui.css";
import "./shell/shell.css";
import { render } from "preact";
import { ErrorBoundary, LocationProvider } from "preact-iso";
import { Guarded } from "./shell/Fault";
import { Header } from "./shell/Header";
import { Pages } from "./shell/Pages";

render(
  // Links to anything else, such as /docs, leave the client.
  <LocationProvider scope={/^\/(?!docs|v1\/|openapi)/}>
    <Header />
    <main id="main">
      <Guarded>
        <ErrorBoundary>
          <Pages />
        </ErrorBoundary>
      </Guarded>
    </main>
  </LocationProvider>,
  document.getElementById("app") as HTMLElement,
);

// A map of 20 by 12 squares and nothing else, for test_pan_zoom.py.
import { render } from "preact";
import "../../gateway/web/src/ui/theme.css";
import "../../gateway/web/src/ui/ui.css";
import { PanZoom } from "../../gateway/web/src/ui/PanZoom";

window.clicks = [];
window.renders = 0;

function Squares() {
  window.renders++;
  return Array.from({ length: 240 }, (_, at) => {
    const [x, y] = [at % 20, Math.floor(at / 20)];
    const name = `${x},${y}`;
    return (
      <rect
        x={x * 10}
        y={y * 10}
        width={10}
        height={10}
        role="button"
        tabindex={0}
        aria-label={name}
        onClick={() => window.clicks.push(name)}
      />
    );
  });
}

window.show = (focus, margin = 0) =>
  render(
    <div style={{ height: "500px", margin: `${margin}px` }}>
      <PanZoom label="Map" bounds={{ x: 0, y: 0, width: 200, height: 120 }} focus={focus}>
        <Squares />
      </PanZoom>
    </div>,
    document.body,
  );
window.show();

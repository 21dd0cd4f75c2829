import type { ComponentProps } from "preact";
import { catalogue } from "../../i18n/catalogue";
import { Button } from "../../ui/Button";
import { faceOf, type Printed } from "./board";
import { TilePicture } from "./FaceDrawing";

const t = catalogue({ tile: ["Tile", "Peça"], turn: ["Turn", "Rodar"] });

interface Props {
  printed: Printed;
  /** Such as `57/1`. */
  lay: string;
  chosen: boolean;
  note?: string;
  onClick(): void;
}

export function TileButton({ printed, lay, chosen, note, onClick }: Props) {
  const [face, tile = ""] = [faceOf(printed, lay), lay.split("/")[0]];
  return (
    <Button aria-pressed={chosen} onClick={onClick}>
      {face && <TilePicture face={face} size={56} pointy={printed.pointy} />}
      <span>
        <span class="visually-hidden">{t("tile")} </span>
        {tile}
        {note && <span class="faint"> {note}</span>}
      </span>
    </Button>
  );
}

export function RotateButton({ children, ...rest }: ComponentProps<typeof Button>) {
  return (
    <Button {...rest}>
      <svg aria-hidden="true" width={16} height={16} viewBox="0 0 16 16" fill="none" stroke="currentColor">
        <path d="M13.5 9.5a5.7 5.7 0 1 1-.9-5M13.5 1v4.3H9.2" stroke-width={1.8} />
      </svg>
      {t("turn")}
      {children}
    </Button>
  );
}

export default function PlayerPage(_: { id: string }) {
  return <div class="page" />;
}

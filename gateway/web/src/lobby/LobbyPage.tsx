export default function LobbyPage() {
  return <div class="page" />;
}

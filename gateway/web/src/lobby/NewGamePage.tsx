export default function NewGamePage() {
  return <div class="page" />;
}

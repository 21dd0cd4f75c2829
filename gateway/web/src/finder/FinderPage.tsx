export default function FinderPage() {
  return <div class="page" />;
}

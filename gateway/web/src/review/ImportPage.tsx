export default function ImportPage() {
  return <div class="page" />;
}

export default function WalkthroughPage() {
  return <div class="page" />;
}

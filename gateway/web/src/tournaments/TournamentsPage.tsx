export default function TournamentsPage() {
  return <div class="page" />;
}

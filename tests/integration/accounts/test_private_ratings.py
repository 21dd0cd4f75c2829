from tests.support.accounts.helpers import rated_games, rated_win


def test_only_its_players_find_a_private_game_in_a_history(visitor, stranger):
    anna, ben = visitor("Anna"), visitor("Ben")
    public, private = rated_win(anna, ben), rated_win(anna, ben, private=True)

    assert rated_games(anna, anna) == rated_games(ben, anna) == [private, public]
    for outsider in stranger, visitor("Cleo"):
        page = outsider.read(f"/v1/ratings/1882/{anna.id}", limit=1)
        assert (rated_games(outsider, anna), len(page["games"]), page["has_more"]) == ([public], 1, False)
        assert page["rating"] == anna.read(f"/v1/ratings/1882/{anna.id}")["rating"]

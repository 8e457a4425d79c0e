from tests.benchmarks.races import run_races


def test_races_are_judged_right_while_the_scanner_and_a_hundred_phones_run(chip, tmp_path):
    tally = run_races(30, tmp_path, chip)
    assert (tally.wrong_orders, tally.lost) == (0, 0)
    assert tally.worst_margin_error_ms < 0.05
    assert tally.fewest_views > 1
    assert max(tally.to_light_ms) < float("inf")

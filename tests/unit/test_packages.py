"""No package escapes the wheel or the import contracts."""

import tomllib

from tests.support.paths import ROOT

TOOLS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]
FOLDERS = {
    each.parent
    for top in ("gateway", "libs", "services", "titles")
    for each in ROOT.glob(f"{top}/*/__init__.py")
}
PACKAGES = {folder.name for folder in FOLDERS}
CONTRACTS = {contract["id"]: contract for contract in TOOLS["importlinter"]["contracts"]}


def test_the_wheel_has_every_package():
    assert {ROOT / path for path in TOOLS["hatch"]["build"]["targets"]["wheel"]["packages"]} == FOLDERS


def test_every_package_has_a_layer():
    layers = CONTRACTS["packages"]["layers"]
    assert {name.strip() for layer in layers for name in layer.split("|")} == PACKAGES
    assert set(TOOLS["importlinter"]["root_packages"]) == PACKAGES


def test_every_package_is_checked_for_cycles():
    assert set(CONTRACTS["cycles"]["ancestors"]) == PACKAGES - {"roundhouse_proto"}


def test_every_service_keeps_its_rules_apart_from_its_io():
    services = {folder.name for folder in FOLDERS if folder.parent.name == "services"}
    assert services <= {
        name for each in CONTRACTS.values() if each.get("exhaustive") for name in each["containers"]
    }
    with_rules = {f"{folder.name}.rules" for folder in FOLDERS if (folder / "rules").is_dir()}
    assert with_rules <= set(CONTRACTS["pure"]["source_modules"])


def test_no_contract_has_an_exemption():
    assert "exclude_type_checking_imports" not in TOOLS["importlinter"]
    assert not [
        key for contract in CONTRACTS.values() for key in contract if "ignore" in key or "skip" in key
    ]

"""To be deleted once its importers use `settings`."""

from roundhouse_runtime.settings import SERVICES, SettingsError
from roundhouse_runtime.settings import read_variables as given
from roundhouse_runtime.settings import unknown_variable_warnings as strays

__all__ = ["SERVICES", "SettingsError", "given", "strays"]

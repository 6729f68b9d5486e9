"""The rules, one module for each family of tools. Where two rules match a line, the earlier one wins."""

from seenit_ingest.diagnostics.families import c_family, echoes, general, linkers, loaders

RULES = (*linkers.RULES, *loaders.RULES, *echoes.RULES, *c_family.RULES, *general.RULES)

"""Class lists as people keep them and as LMSs export them.

A file becomes a sheet of text cells (`sheets`), the list is found in it (`layout`), its columns
get their meanings (`columns`), and its rows become people (`rows`). Lines with no columns are split (`typed`).
Who is new and who is known is the classroom's to decide.
"""

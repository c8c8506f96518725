"""Class lists as people keep them and as LMSs export them.

A file becomes a sheet of text cells (`sheets`), the list is found in it (`layout`), its columns
get their meanings (`columns`), and its rows become people (`rows`).
Lines that have no columns are given some first (`typed`).
Who is new and who is known is the classroom's to decide.
"""

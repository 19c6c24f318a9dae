"""The steps from a reader's file to features and labels, one step in each module.

``text_file`` and ``separators`` turn the file into rows. ``layout`` finds the table among them,
with ``heading``, ``body`` and ``ending``. ``numerals`` and ``words`` read the cells of ``columns``.
``features`` decides what each column is, with ``identifiers`` and ``classes``. Every step writes
its decisions and problems in one ``account``.
"""

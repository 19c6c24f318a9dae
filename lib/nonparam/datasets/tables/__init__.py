"""The steps from a reader's file to features and labels, one step in each module.

``text_file`` and ``separators`` turn the file into rows. ``heading`` and ``body`` find the table
among them. ``numerals`` and ``words`` read the cells of ``columns``. ``identifiers``, ``classes``
and ``features`` decide what each column is. Every step writes in one ``account``.
"""

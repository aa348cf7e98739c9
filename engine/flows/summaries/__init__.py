"""The summary to hand in, on a page, as HTML and as a workbook."""

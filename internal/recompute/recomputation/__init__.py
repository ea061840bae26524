"""The code of recompute.py. To follow a run, start in command.py.

A run has these steps:

    check the files   hashes, paths
    read the report   definitions, uses
    read the data     dataset, side_tables, csv_file, encoding
    evaluate          expressions, syntax, operators, values
    group the rows    groups, group_forms, membership
    measure           figures, measures, tally, intervals
    report            result, compare, output

All of them draw on addresses, decimals, problem and text.

Whatever a report can name is an entry in a table: MEASURES in measures.py, FORMS in
group_forms.py, FUNCTIONS in expressions.py, and the operators in operators.py.
"""

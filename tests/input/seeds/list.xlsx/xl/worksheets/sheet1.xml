<worksheet><dimension ref="A1:C4"/><sheetData>
<row r="1"><c r="A1" t="inlineStr"><is><t>My reading list</t></is></c></row>
<row r="3"><c r="B3" t="inlineStr"><is><t>Year</t></is></c><c r="C3" t="s"><v>0</v></c></row>
<row r="4"><c r="B4"><v>2020</v></c><c r="C4" t="s"><v>1</v></c></row>
</sheetData></worksheet>

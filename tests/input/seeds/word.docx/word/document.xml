<w:document><w:p><w:pPr><w:pStyle w:val="Titel"/></w:pPr><w:r><w:t>Fine grains</w:t></w:r></w:p>
<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>Results</w:t></w:r></w:p>
<w:p><w:r><w:t>They were </w:t></w:r><w:del><w:r><w:t>9</w:t></w:r></w:del><w:r><w:t>35 </w:t></w:r>
<w:r><w:rPr><w:rFonts w:ascii="Symbol"/></w:rPr><w:t>m</w:t></w:r><w:r><w:t>m</w:t></w:r>
<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>
<w:r><w:t> at 80</w:t><w:sym w:font="Symbol" w:char="F0B0"/><w:t>C, or </w:t></w:r>
<m:oMath><m:f><m:num><m:t>T</m:t></m:num><m:den><m:t>2</m:t></m:den></m:f></m:oMath></w:p>
<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p><w:r><w:t>A</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:document>

<w:styles><w:style w:styleId="Titel"><w:name w:val="Title"/></w:style></w:styles>
